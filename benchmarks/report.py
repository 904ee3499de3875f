#!/usr/bin/env python3
"""Runs bench_runtime and prints its medians as a Markdown table. Usage: report.py PROGRAM [BENCHMARK_FLAG...]

A benchmark is named WORK/WHO[/ARGUMENT]. Repetitions of all of them are interleaved at random, so that drift in the
machine reaches every peer alike.
"""
import collections
import json
import statistics
import subprocess
import sys

FLAGS = [
    "--benchmark_filter=-^(growth|launch|host)",
    "--benchmark_repetitions=7",
    "--benchmark_min_time=0.05",
    "--benchmark_enable_random_interleaving",
    "--benchmark_format=json",
]


def duration(nanoseconds):
    for unit, scale in (("ms", 1e6), ("us", 1e3)):
        if nanoseconds >= scale:
            return f"{nanoseconds / scale:.4g} {unit}"
    return f"{nanoseconds:.3g} ns"


def main(program, *flags):
    report = json.loads(subprocess.run([program, *FLAGS, *flags], check=True, stdout=subprocess.PIPE).stdout)
    times = collections.defaultdict(lambda: collections.defaultdict(list))
    for run in sorted(report["benchmarks"], key=lambda run: (run["family_index"], run["per_family_instance_index"])):
        if run["run_type"] == "iteration":
            work, who, *argument = run["run_name"].removesuffix("/real_time").split("/")
            times[" ".join([work, *argument])][who].append(run["real_time"])

    print(f"{report['context']['device']}; {report['context']['num_cpus']} host threads\n")
    print("| work | cleat | peers, each with its time over cleat's |\n|---|---|---|")
    for work, samples in times.items():
        medians = {who: statistics.median(values) for who, values in samples.items()}
        own = medians.pop("cleat")
        peers = "; ".join(f"{who} {duration(time)} ({time / own:.3g}x)" for who, time in medians.items())
        print(f"| {work} | {duration(own)} | {peers} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
