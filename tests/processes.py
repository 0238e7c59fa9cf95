"""Starts the package's programs as real processes."""

import os
import socket
import subprocess
import sys


def python(*argv, **options):
    completed_process = subprocess.run(
        [sys.executable, *map(str, argv)], capture_output=True, text=True, timeout=400, **options
    )
    assert completed_process.returncode == 0, completed_process.stderr[-4000:]
    return completed_process.stdout


def launch_two_ranks(*argv):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    launcher = ["-m", "accelerate.commands.launch", "--multi_gpu", "--num_processes", 2]
    rendezvous = ["--main_process_ip", "127.0.0.1", "--main_process_port", port]
    return python(*launcher, *rendezvous, *argv, env=os.environ | {"ACCELERATE_USE_CPU": "true"})
