#!/usr/bin/env python3
"""Runs cleat-devices as a user does. Usage: devices_tool.py CLEAT_DEVICES FAKE_VENDORS"""
import json
import os
import subprocess
import sys
import tempfile
import unittest

TOOL, FAKE_VENDORS = sys.argv[1:3]
ODD_NAME = 'Odd "GPU" \\ é'
MACHINE = [
    {"CL_PLATFORM_NAME": "First", "devices": [
        {"CL_DEVICE_NAME": "Processor", "CL_DEVICE_TYPE": "cpu", "CL_DEVICE_GLOBAL_MEM_SIZE": 64 << 30},
        {"CL_DEVICE_NAME": ODD_NAME, "CL_DEVICE_IMAGE_SUPPORT": False, "CL_DEVICE_VERSION": "OpenCL 1.2 X",
         "CL_DEVICE_VENDOR": {"bytes": [255, 254, 0]}}]},
    {"CL_PLATFORM_NAME": "NVIDIA CUDA", "devices": [
        {"CL_DEVICE_NAME": "NVIDIA H200", "CL_DEVICE_MAX_COMPUTE_UNITS": 132, "CL_DEVICE_MAX_CLOCK_FREQUENCY": 1980,
         "CL_DEVICE_EXTENSIONS": "cl_nv_device_attribute_query", "CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV": 9,
         "CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV": 0}]},
]


def run(*arguments, **variables):
    environment = {**os.environ, "CLEAT_DEVICE": "", **variables}
    return subprocess.run([TOOL, *arguments], env=environment, capture_output=True, encoding="utf-8",
                          errors="replace", check=False)


def run_fake(*arguments, platforms=MACHINE, **variables):
    with tempfile.NamedTemporaryFile("w") as description:
        json.dump({"platforms": platforms}, description)
        description.flush()
        return run(*arguments, OCL_ICD_VENDORS=FAKE_VENDORS, OCL_ICD_FILENAMES="", OCL_ICD_PLATFORM_SORT="none",
                   CLEAT_FAKE_DESCRIPTION=description.name, **variables)


def ranked(*arguments, **variables):
    return [device["name"] for device in json.loads(run_fake("--json", *arguments, **variables).stdout)["ranked"]]


class DevicesTool(unittest.TestCase):
    def test_the_table_gives_each_basis(self):
        result = run_fake()
        self.assertEqual(result.returncode, 0)
        self.assertRegex(result.stdout, r"\n1 +2 +NVIDIA H200 +gpu +66.9 TFLOPS +33.5 TFLOPS +4 GiB +NVIDIA CUDA\n"
                                        r" +132 SMs x 128 lanes x 2 x 1980 MHz \(compute capability 9.0\)\n")

    def test_a_winner_that_rests_on_a_guess_is_noted(self):
        layer = [{"CL_PLATFORM_NAME": "OpenCLOn12", "devices": [{"CL_DEVICE_NAME": "NVIDIA GeForce RTX 3060"}]}]
        table = run_fake(platforms=layer).stdout
        self.assertIn("a guess), confidence: low\n", table)
        self.assertRegex(table, r"\nnote: the choice of device 0 rests on a guess.*--measure.*CLEAT_DEVICE")
        best = json.loads(run_fake("--json", platforms=layer).stdout)["ranked"][0]
        self.assertEqual(best["estimate"]["confidence"], "low")
        self.assertIn("rests on a guess", best["doubt"])
        self.assertNotIn("note:", run_fake().stdout)

    def test_verbose_describes_each_device(self):
        self.assertEqual(run_fake("--verbose").stdout.count("timer resolution"), 3)

    def test_flags_are_requirements(self):
        self.assertEqual(ranked(), ["NVIDIA H200", ODD_NAME, "Processor"])
        self.assertEqual(ranked("--type", "CPU,accelerator"), ["Processor"])
        self.assertEqual(ranked("--images", "--fp64"), ["NVIDIA H200", "Processor"])
        self.assertEqual(ranked("--min-version", "2"), ["NVIDIA H200", "Processor"])
        self.assertEqual(ranked("--min-c-version", "2.0"), [])
        self.assertEqual(ranked("--min-memory", "8GiB"), ["Processor"])
        self.assertEqual(ranked("--extension", "cl_nv_device_attribute_query"), ["NVIDIA H200"])
        self.assertEqual(ranked("--name", "odd", "--platform", "first"), [ODD_NAME])
        self.assertEqual(ranked(CLEAT_DEVICE="0"), ["Processor"])

    def test_no_suitable_device_fails_with_the_reasons(self):
        result = run_fake("--type", "accelerator")
        self.assertEqual(result.returncode, 1)
        self.assertIn("Processor [First]: its type is cpu, not accelerator", result.stdout)

    def test_no_driver_says_how_to_get_one(self):
        result = run_fake("--json", platforms=[])
        self.assertEqual(result.returncode, 1)
        self.assertEqual(json.loads(result.stdout), {"ranked": [], "rejected": []})
        self.assertIn("Install", result.stderr)

    def test_a_bad_option_is_named(self):
        for arguments in (["--type", "tpu"], ["--min-version", "new"], ["--min-memory", "-1"],
                          ["--min-memory", "lots"], ["--unheard-of"]):
            result = run_fake(*arguments)
            self.assertEqual(result.returncode, 2, arguments)
            self.assertIn(arguments[0], result.stderr)

    def test_help_lists_the_options(self):
        result = run_fake("--help")
        self.assertEqual(result.returncode, 0)
        self.assertIn("--measure", result.stdout)

    def test_measuring_ranks_the_installed_devices_by_their_rates(self):
        best = json.loads(run("--measure", "--json").stdout)["ranked"][0]
        self.assertGreater(best["measured"]["fp32"], 0)
        self.assertEqual(best["score"], best["measured"]["fp32"])
        again = json.loads(run("--measure", "--json").stdout)["ranked"][0]
        self.assertNotEqual(again["measured"], best["measured"], "the second run must not take the kept rates")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
