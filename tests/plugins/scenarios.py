"""Runs the scenarios of host.cpp. Usage: scenarios.py HOST BARE_HOST LINKED_HOST PLUGIN [TEST...]"""
import json
import os
import pty
import select
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HOST, BARE_HOST, LINKED_HOST, PLUGIN = sys.argv[1:5]


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        # With nothing in its cache, PoCL compiles on its own threads, which is when an exit can crash it.
        self.cold = {"POCL_CACHE_DIR": folder.name, "CLEAT_CACHE": "off"}

    def run_program(self, command, variables):
        done = subprocess.run(command, env={**os.environ, **variables}, timeout=120, text=True, capture_output=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def scenario(self, name, **variables):
        return self.run_program([HOST, name, PLUGIN, shutil.copy(PLUGIN, self.folder)], variables)


class Sharing(Case):
    def test_a_queue_does_not_wait_behind_another_modules_user_event(self):
        self.scenario("gates")

    def test_plugins_find_each_other_after_one_is_unloaded(self):
        self.scenario("late-plugin")

    def test_the_host_knows_that_it_is_inside_a_plugins_callback(self):
        self.scenario("callback")

    def test_the_host_frees_a_plugins_scratch_memory(self):
        self.scenario("scratch")

    def test_the_host_catches_a_plugins_error(self):
        self.scenario("error")

    def test_the_log_sink_and_a_users_slots_are_each_modules_own(self):
        self.scenario("own-state")

    def test_both_write_one_trace(self):
        trace = self.folder / "trace.json"
        self.scenario("two-queues", CLEAT_PROFILE=str(trace))
        fills = [record["tid"] for record in json.loads(trace.read_text()) if record["name"] == "fill a buffer"]
        self.assertEqual(sorted(fills), [1, 2])


class Unloading(Case):
    def test_what_a_plugin_made_outlives_its_closing(self):
        self.scenario("unload-after-use")
        self.scenario("unload-after-source")

    def test_a_plugin_that_made_nothing_unloads(self):
        self.scenario("unload-unused")

    def test_a_plugin_may_first_use_cleat_as_it_is_unloaded(self):
        self.scenario("use-while-unloading")

    def test_a_plugin_may_start_helper_threads_as_it_is_loaded(self):
        self.assertEqual(self.run_program([BARE_HOST, PLUGIN], {"STREAM_WHEN_LOADED": "1"}), "4\ndone\n")


class Leaving(Case):
    def test_work_ends_before_the_program_when_a_worker_loaded_the_plugin(self):
        self.assertEqual(self.scenario("load-on-worker", **self.cold), "done\n")

    def test_and_when_the_host_has_no_cleat(self):
        self.assertEqual(self.run_program([BARE_HOST, PLUGIN], self.cold), "done\n")

    def test_and_before_any_static_ends_when_the_host_links_the_library(self):
        self.assertEqual(self.run_program([LINKED_HOST], self.cold), "done\nstatic destroyed\n")

    def test_and_when_a_worker_calls_exit(self):
        self.assertEqual(self.scenario("worker-exits", **self.cold), "done\n")


class Building(Case):
    def setUp(self):
        super().setUp()
        self.cached = {**self.cold, "CLEAT_CACHE": "", "CLEAT_CACHE_DIR": str(self.folder / "cleat")}

    def builds(self, stderr=subprocess.PIPE, **variables):
        return subprocess.run([HOST, "builds", PLUGIN, PLUGIN], env={**os.environ, **self.cached, **variables},
                              timeout=120, text=True, stderr=stderr, check=True).stderr

    def test_the_next_process_loads_binaries_and_only_a_terminal_shows_progress(self):
        self.assertNotIn("building programs", self.builds())
        # An exit has a second for binaries, so on a busy machine it leaves some to the next process.
        for attempt in range(5):
            log = self.builds(CLEAT_LOG="debug", POCL_CACHE_DIR=str(self.folder / f"empty{attempt}"))
            loaded = [line for line in log.splitlines() if "loaded" in line]
            if all(line.endswith(".program") for line in loaded):
                break
        self.assertEqual(len(loaded), 4, log)
        # A binary that took the whole second is not tried again.
        self.assertGreaterEqual(len([line for line in loaded if line.endswith(".program")]), 2, log)

        reader, terminal = pty.openpty()
        self.addCleanup(os.close, reader)
        self.addCleanup(os.close, terminal)
        self.builds(stderr=terminal)
        shown = b""
        while not shown.endswith(b"\n") and select.select([reader], [], [], 5)[0]:
            shown += os.read(reader, 4096)
        self.assertIn(b"\rbuilding programs: 1 of 2\rbuilding programs: 2 of 2", shown)

    def test_entries_that_wait_for_binaries_spoil_no_exit(self):
        for name, exits in ("load-on-worker", 1), ("worker-exits", 1), ("child-returns", 2), ("use-while-unloading", 0):
            folders = {variable: str(self.folder / name / variable) for variable in ("POCL_CACHE_DIR", "CLEAT_CACHE_DIR")}
            self.assertEqual(self.scenario(name, **{**self.cached, **folders}), "done\n" * exits)


class Forking(Case):
    def test_a_child_that_only_returns_exits(self):
        self.assertEqual(self.scenario("child-returns", **self.cold), "done\n" * 2)

    def test_a_child_that_uses_its_parents_opencl_gets_an_error(self):
        self.assertEqual(self.scenario("child-uses"), "done\n" * 2)

    def test_a_fork_before_any_use_leaves_both_free(self):
        self.scenario("fork-first")


unittest.main(argv=sys.argv[:1] + sys.argv[5:])
