"""The command-line parser."""

from argparse import ArgumentParser, ArgumentTypeError

from modeling_rapl.io.reading import FORMATS
from modeling_rapl.version import VERSION

from .outputs import OUTPUT_FORMATS

_MODEL_HELP = "a directory, a Hub id or `fast` (default: the bundled model)"


def build_parser() -> ArgumentParser:
    """Return the parser of `rapl` and its commands."""
    parser = ArgumentParser(prog="rapl", description="Find the relations of a few annotated documents in many more.")
    parser.add_argument("--version", action="version", version=VERSION)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def add_command(name: str, summary: str) -> ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary)

    extract = add_command("extract", "find relations in documents")
    _add_input(extract)
    _add_task(extract)
    _add_documents(extract)
    _add_model(extract)
    _add_threshold(extract)
    _add_ner(extract)
    _add_output(extract)

    fit = add_command("fit", "save a model that stores a task, and report its cross-validated F1")
    _add_task(fit)
    _add_documents(fit)
    _add_reading(fit, "the support")
    _add_model(fit)
    _add_threshold(fit)
    fit.add_argument("--fine-tune", action="store_true", help="also train on the support (10 documents or more)")
    fit.add_argument("-o", "--output", metavar="DIR", required=True, help="a new directory")
    _add_json(fit)

    annotate = add_command("annotate", "annotate and correct documents in a local web page")
    _add_input(annotate)
    annotate.add_argument("--support", metavar="FILE", required=True, help="the JSON Lines file to create or extend")
    annotate.add_argument("--relations", metavar="FILE", help="JSON that maps labels to descriptions")
    _add_model(annotate)
    _add_ner(annotate)
    _add_server(annotate, default_port=None)
    annotate.add_argument("--no-browser", action="store_true", help="print the URL without opening a browser")

    serve = add_command("serve", "serve extraction over HTTP")
    _add_task(serve)
    _add_model(serve)
    _add_threshold(serve)
    _add_ner(serve)
    _add_server(serve, default_port=8000)
    serve.set_defaults(input=None, input_format=None, skip_invalid=False, text_column=None)

    discover = add_command("discover", "cluster the entity pairs of a corpus into relations")
    _add_input(discover)
    discover.add_argument("--clusters", metavar="K", type=_parse_positive, help="how many relations (default: chosen)")
    _add_model(discover)
    _add_ner(discover)
    _add_output(discover)
    discover.add_argument("--report", metavar="FILE", help="also write an HTML page, with a map of the pairs")

    audit = add_command("audit", "measure how much a model reads the context, and how much the names")
    _add_input(audit)
    _add_task(audit)
    _add_model(audit)
    _add_threshold(audit)
    _add_json(audit)

    export = add_command("export", "write a self-contained model that needs only transformers")
    export.add_argument("--model", help=_MODEL_HELP)
    export.add_argument("-o", "--output", metavar="DIR", help="a new directory")
    export.add_argument("--push-to-hub", metavar="ID", help="upload it to this Hub repository")
    visibility = export.add_mutually_exclusive_group()
    visibility.add_argument("--private", action="store_true", help="push privately (the default for a fitted model)")
    visibility.add_argument(
        "--public", dest="private", action="store_false", help="publish it, with any data derived from its support"
    )
    export.set_defaults(private=None, device="cpu")

    evaluate = add_command("evaluate", "score a model on benchmarks")
    evaluate.add_argument(
        "benchmarks", metavar="BENCHMARK", nargs="+", help="such as fredo-in-1doc, refredo-cross-3doc or redocred"
    )
    _add_model(evaluate)
    _add_threshold(evaluate)
    evaluate.add_argument("--data-dir", metavar="DIR", help="default: RAPL_DATA, or else download")
    evaluate.add_argument(
        "--episodes", metavar="N", type=_parse_positive, help="only the first N, of a few-shot benchmark"
    )
    evaluate.add_argument(
        "--raw-episodes",
        metavar="N",
        type=_parse_count,
        default=20,
        help="also score the first N from raw text (default: 20)",
    )
    _add_ner(evaluate)
    evaluate.add_argument("--no-types", action="store_true", help="hide the entity types from the model")
    evaluate.add_argument("--llm", metavar="MODEL", help="instead of --model, prompt this chat model with the support")
    evaluate.add_argument("--analyse", action="store_true", help="add an interval, and F1 by NOTA rate and by support")
    evaluate.add_argument("--report", metavar="FILE", help="write the analyses as an HTML page")
    _add_json(evaluate)

    score = add_command("score", "score predictions against annotated documents")
    _add_input(score, "PREDICTIONS")
    score.add_argument("--gold", metavar="FILE", required=True, help="the same texts, annotated")
    score.add_argument("--train", metavar="FILE", help="the training documents, for Ign F1")
    _add_json(score)

    convert = add_command("convert", "rewrite documents in another format")
    _add_input(convert)
    _add_output(convert)

    report = add_command("report", "show documents and their relations on one HTML page")
    _add_input(report)
    report.add_argument("-o", "--output", metavar="FILE", help="default: standard output")

    train = add_command("train", "train a model, or resume its training")
    train.add_argument("recipe", metavar="RECIPE", help="a YAML file, or a name such as matcher or rapl-cpu")
    train.add_argument("overrides", nargs="...", help="such as steps=100 output=runs/mine")
    return parser


def _add_input(parser: ArgumentParser, name: str = "INPUT") -> None:
    parser.add_argument("input", metavar=name, help="a file, a directory, or - for standard input")
    _add_reading(parser, name)


def _add_reading(parser: ArgumentParser, source_name: str) -> None:
    choices = ", ".join(FORMATS)
    parser.add_argument(
        "--from", dest="input_format", metavar="FORMAT", help=f"of {source_name}, if it is not recognised: {choices}"
    )
    parser.add_argument("--skip-invalid", action="store_true", help="list and skip invalid annotations and documents")
    parser.add_argument("--text-column", metavar="NAME", help="the text column of a table (default: text)")


def _add_task(parser: ArgumentParser) -> None:
    parser.add_argument("--support", metavar="FILE", help="annotated documents, in any format that INPUT can have")
    parser.add_argument("--relations", metavar="FILE", help="JSON that maps labels to descriptions")


def _add_model(parser: ArgumentParser) -> None:
    parser.add_argument("--model", help=_MODEL_HELP)
    parser.add_argument("--device", help="such as cpu or cuda:1 (default: an accelerator if there is one)")


def _add_documents(parser: ArgumentParser) -> None:
    parser.add_argument("--documents", metavar="PATH", help="the documents of a support table that has no text column")


def _add_server(parser: ArgumentParser, default_port: int | None) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: 127.0.0.1)")
    parser.add_argument(
        "--port",
        metavar="N",
        type=_parse_port,
        default=default_port,
        help=f"0 selects a free port (default: {default_port or '8765, or else a free port'})",
    )
    parser.add_argument("--token", help="the access token that clients must send")


def _add_ner(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--ner", metavar="MODEL", help="a token-classification model (default: learn entities from the support)"
    )


def _add_threshold(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--threshold", metavar="X", type=_parse_fraction, help="report scores above X (default: the model's)"
    )


def _add_output(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", metavar="OUT", help="default: standard output")
    parser.add_argument(
        "--to", choices=OUTPUT_FORMATS, help="default: by OUT's suffix; a table in a terminal; or else jsonl"
    )


def _add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object, with scores as fractions")


def _parse_fraction(text: str) -> float:
    try:
        if 0 <= (value := float(text)) <= 1:
            return value
    except ValueError:
        pass
    raise ArgumentTypeError(f"expected a number from 0 to 1, such as 0.3, got {text!r}")


def _parse_port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"expected a port from 0 to 65535, got {text!r}")
    return int(text)


def _parse_count(text: str) -> int:
    return 0 if text == "0" else _parse_positive(text)


def _parse_positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError(f"expected an integer above 0, got {text!r}")
    return int(text)
