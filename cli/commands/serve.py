"""`rapl serve`."""

import os
from argparse import Namespace

from modeling_rapl.cli.inputs import load_extractor, read_task_inputs
from modeling_rapl.io.terminal import log_message
from modeling_rapl.server.api import create_api_app
from modeling_rapl.server.guards import AccessPolicy
from modeling_rapl.server.listener import create_listener, create_server, format_url


def create_access_policy(args: Namespace) -> AccessPolicy:
    """Read `--host` and `--token`. RAPL_TOKEN is the alternative that does not appear in process listings."""
    environment_token = os.environ.get("RAPL_TOKEN") or None
    return AccessPolicy(args.host, environment_token if args.token is None else args.token)


def run_serve(args: Namespace) -> None:
    """Serve the HTTP API until the process is interrupted.

    Args:
        args: The parsed command line.

    Raises:
        InputError: If an option, the support or the model is invalid.
    """
    policy = create_access_policy(args)
    has_task = args.support is not None or args.relations is not None
    support, relations = read_task_inputs(args) if has_task else (None, None)
    with create_listener(args.host, args.port) as listener:
        extractor = load_extractor(args)
        if has_task:
            extractor.fit(support, relations)
        url = format_url(listener)
        log_message(f"Serving POST {url}/extract (documentation: {url}/docs). Press Ctrl+C to stop.")
        create_server(create_api_app(extractor, policy, args.threshold)).run(sockets=[listener])
