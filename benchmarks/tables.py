"""Trains and tests each row of a table of results, and prints the mean and the standard deviation over seeds.

python benchmarks/tables.py TABLE [--rows NAME...] [--seeds N...] [--output DIR] [--encoder-of MODEL]

Finished runs are reused.
"""

import argparse
import json
import re
import statistics
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from modeling_rapl.hub.loading import load_model
from modeling_rapl.io.terminal import disable_library_logging
from modeling_rapl.training.checkpoints import RESULTS_FILE, Checkpoints
from modeling_rapl.training.config import load_stages
from modeling_rapl.training.data.input_modes import MODES
from modeling_rapl.training.run import run_recipe, run_stages


@dataclass
class Row:
    """The run behind one row of a table."""

    command: str  # a recipe and its overrides
    stage_count: int | None = None  # run only the first stages
    pretraining: str = ""  # the recipe that trains the encoder
    branch_of: str = ""  # the row whose teacher and soft labels it shares
    weights_of: str = ""  # the row whose trained model it starts from


def build_rcl_rows(recipe: str) -> dict[str, Row]:
    """Return the loss ablations of the RCL recipe `recipe`."""
    return {
        "RCL": Row(recipe),
        "no contrastive loss": Row(f"{recipe} model.contrastive_weight=0"),
        "no classification loss": Row(f"{recipe} model.classification_weight=0"),
        "untrained": Row(f"{recipe} steps=0"),
    }


MNAV = "rapl-ablation architecture=rapl-mnav"
VALIDATE_ONLY = "steps=1 learning_rate=0 head_learning_rate=0"
TABLES: dict[str, tuple[list[str], dict[str, Row]]] = {
    "rapl": (
        ["dev_score"],
        {
            "RAPL": Row("rapl-ablation"),
            "no RCL": Row("rapl-ablation model.contrastive_weight=0"),
            "no IBPC or RCL": Row("rapl-ablation model.contrastive_weight=0 model.relation_attention=false"),
            "SCL": Row("rapl-ablation model.contrastive=supervised model.relation_attention=false"),
            "no TNPG": Row("rapl-ablation model.nota_mix=0"),
            "DL-MNAV": Row(MNAV),
            "SIE": Row(f"{MNAV} model.support_instances=true {VALIDATE_ONLY}", weights_of="DL-MNAV"),
            "SIE and SBN": Row(f"{MNAV} model.support_instances=true model.support_nota=true"),
        },
    ),
    "kd-docre": (
        ["f1", "ign_f1", "inter_f1", "long_tail_f1", "two_hop_f1"],
        {
            "teacher": Row("kd-docre-ablation", 1),
            "adaptive-threshold loss": Row("kd-docre-ablation model.loss=adaptive_threshold", 1),
            "no axial attention": Row("kd-docre-ablation model.axial_layers=0", 1),
            "no hints": Row("kd-docre-ablation model.hints=false", 1),
            **{
                variant: Row(f"kd-docre-ablation stages.student.data.distillation={variant}", branch_of="teacher")
                for variant in ("mse", "naive", "kl")
            },
        },
    ),
    "rcl-semeval": (
        ["b_cubed_f1", "nmi", "ari"],
        build_rcl_rows("rcl-semeval") | {"no projection": Row("rcl-semeval model.projection=false")},
    ),
    "rcl-fewrel": (
        ["b_cubed_f1", "nmi", "ari"],
        build_rcl_rows("rcl-fewrel") | {"projection": Row("rcl-fewrel model.projection=true")},
    ),
    "rcl-seen": (["b_cubed_f1"], {f"{n} seen": Row(f"rcl-fewrel data.seen={n}") for n in range(10, 71, 10)}),
    "rcl-few-shot": (
        ["b_cubed_f1"],
        {f"{s}": Row(f"rcl-fewrel data.draws=1 data.few_shot_share={s}") for s in (0.0, 0.02, 0.1)},
    ),
    "rcl-augmentation": (
        ["b_cubed_f1"],
        {
            variant: Row(f"rcl-fewrel model.augmentation={variant}")
            for variant in ("dropout", "cutoff", "mask", "dropout+cutoff", "dropout+mask", "none")
        },
    ),
    "fewrel": (
        ["accuracy"],
        {
            "after CP": Row("fewrel", pretraining="cp-fewrel"),
            "trained": Row("fewrel"),
            "untrained": Row("fewrel steps=0"),
        },
    ),
    "semeval": (
        ["macro_f1"],
        {"transformer": Row("classifier-semeval"), "cnn": Row("classifier-semeval model.cnn=true learning_rate=1e-3")},
    ),
    "pretraining": (
        ["macro_f1"],
        {
            f"{variant or 'none'} {fraction:.0%}": Row(
                f"classifier-semeval data.share={fraction} epochs={epochs}", None, variant
            )
            for fraction, epochs in ((0.01, 12), (0.1, 4))
            for variant in ("", "cp", "mtb")
        },
    ),
    "modes": (
        ["accuracy"],
        {
            mode: Row(
                f"classifier-wiki80 data.train=wiki80:train_1 data.test_per_relation=15 epochs=6 data.mode={mode}"
            )
            for mode in MODES
        },
    ),
}


def run_row(table: str, name: str, seed: int, output_directory: Path, shared_overrides: list[str]) -> dict[str, Any]:
    """Train one row with one seed, unless that run has finished.

    Args:
        table: A key of `TABLES`.
        name: The row's name.
        seed: The recipe's seed.
        output_directory: The directory of all runs.
        shared_overrides: Overrides for every row.

    Returns:
        The test scores, and `dev_score`.
    """

    def get_directory(row_name: str) -> Path:
        return output_directory / table / re.sub(r"\W+", "-", row_name) / str(seed)

    row = TABLES[table][1][name]
    recipe, *overrides = row.command.split()
    overrides += [f"seed={seed}", f"output={get_directory(row.branch_of or name)}"]
    if row.branch_of:
        overrides += [f"stages.{stage}.output={get_directory(name)}" for stage in ("student", "fine_tune")]
    if row.pretraining:
        overrides.append(
            f"encoder={run_recipe(row.pretraining, [f'output={output_directory / row.pretraining}']) / 'encoder'}"
        )
    if row.weights_of:
        run_row(table, row.weights_of, seed, output_directory, shared_overrides)
        overrides.append(f"start_from={get_directory(row.weights_of) / 'best'}")
    best_directory = run_stages(load_stages(recipe, shared_overrides + overrides)[: row.stage_count])
    test_scores = (
        json.loads((best_directory / RESULTS_FILE).read_bytes()) if (best_directory / RESULTS_FILE).exists() else {}
    )
    progress = Checkpoints(best_directory.parent).load_latest_progress()
    return test_scores | {"dev_score": progress and progress.best_score}


def export_encoder(name: str, directory: Path) -> Path:
    """Save the encoder and the tokenizer of the model `name` to `directory`, and return that path."""
    model = load_model(name)
    model.encoder.transformer.save_pretrained(directory)
    model.processor.tokenizer.save_pretrained(directory)
    return directory


def format_scores(values: list[float]) -> str:
    """Format `values` as a percentage: their mean, and their standard deviation if there are several."""
    spread = f" ± {100 * statistics.stdev(values):.1f}" if len(values) > 1 else ""
    return f"{100 * statistics.mean(values):.1f}{spread}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=TABLES)
    parser.add_argument("--rows", nargs="+")
    parser.add_argument("--seeds", nargs="+", type=int, default=[0, 1, 2])
    parser.add_argument("--output", type=Path, default=Path("runs"))
    parser.add_argument("--encoder-of", metavar="MODEL", help="start from this trained model's encoder")
    args = parser.parse_args()
    disable_library_logging()
    encoder = [f"encoder={export_encoder(args.encoder_of, args.output / 'encoder')}"] if args.encoder_of else []
    keys, rows = TABLES[args.table]
    print("| |", " | ".join(keys), "|")
    for row_name in args.rows or rows:
        seed_scores = [run_row(args.table, row_name, seed, args.output, encoder) for seed in args.seeds]
        print(
            f"| {row_name} |",
            " | ".join(format_scores([scores[key] for scores in seed_scores]) for key in keys),
            "|",
            flush=True,
        )
