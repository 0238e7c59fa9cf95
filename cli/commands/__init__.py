"""`run_NAME` implements the command NAME. Only the module of the command that runs is imported."""

lazy from .analysis import run_audit, run_discover
lazy from .annotate import run_annotate
lazy from .evaluate import run_evaluate
lazy from .extract import run_extract
lazy from .files import run_convert, run_report
lazy from .models import run_export, run_fit, run_train
lazy from .score import run_score
lazy from .serve import run_serve

__all__ = [
    "run_annotate",
    "run_audit",
    "run_convert",
    "run_discover",
    "run_evaluate",
    "run_export",
    "run_extract",
    "run_fit",
    "run_report",
    "run_score",
    "run_serve",
    "run_train",
]
