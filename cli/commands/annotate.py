"""`rapl annotate`."""

import socket
import threading
import webbrowser
from argparse import Namespace
from contextlib import closing, suppress
from pathlib import Path

from modeling_rapl.cli.inputs import get_invalid_handler, load_extractor
from modeling_rapl.document import InputError
from modeling_rapl.io.reading import read_documents, read_relations
from modeling_rapl.io.terminal import log_message
from modeling_rapl.server.annotation.files import ProjectFiles
from modeling_rapl.server.annotation.project import Project
from modeling_rapl.server.annotation.routes import create_annotation_app
from modeling_rapl.server.listener import create_listener, create_server, format_page_url

from .serve import create_access_policy

_PREFERRED_PORT = 8765  # A fixed port lets an open page reconnect to a restarted server.


def run_annotate(args: Namespace) -> None:
    """Serve the annotation page until the process is interrupted.

    Args:
        args: The parsed command line.

    Raises:
        InputError: If an option, the input or an existing support file is invalid.
    """
    policy = create_access_policy(args)
    documents = list(
        read_documents(
            args.input,
            args.input_format,
            get_invalid_handler(args),
            text_column=args.text_column,
            exclude=[args.support],
        )
    )
    if not documents:
        raise InputError(f"{args.input} contains no documents.")
    relations = None if args.relations is None else read_relations(args.relations)

    with closing(ProjectFiles(Path(args.support))) as files, _listen(args.host, args.port) as listener:
        app = create_annotation_app(Project(documents, files, relations), lambda: load_extractor(args), policy)
        url = format_page_url(listener, policy)
        log_message(f"Annotate at {url} (every edit is saved; press Ctrl+C to stop).")
        if not args.no_browser:  # On a thread, because `open` waits for some browsers to exit.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            create_server(app).run(sockets=[listener])
    if files.support_path.exists():
        log_message(f"The finished documents are in {args.support}. Use it with `rapl extract --support`.")


def _listen(host: str, port: int | None) -> socket.socket:
    if port is None:
        with suppress(InputError):
            return create_listener(host, _PREFERRED_PORT)
    return create_listener(host, port or 0)
