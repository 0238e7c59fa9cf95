"""Measures how much of its support can be read back from a fitted model.

    python benchmarks/recovery.py tests/fixtures/confidential_support.jsonl

A stored lexical vector is a weighted sum of lexicon vectors, and the lexicon is saved with the model. Orthogonal
matching pursuit finds the summed tokens. A name counts as recovered if one vector yields all of its tokens.
"""

import argparse
import json
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import normalize

from modeling_rapl import Extractor, read_documents
from modeling_rapl.document import get_entity_name
from modeling_rapl.hub.loading import load_model
from modeling_rapl.matcher_feature_names import LEXICAL_VIEWS

MAX_TOKENS, RESIDUAL_TOLERANCE = 24, 1e-3


def recover_token_ids(vector: Tensor, atoms: Tensor) -> list[int]:
    """Return the rows of `atoms`, [vocabulary, width] unit vectors, whose combination best fits `vector`."""
    residual = vector
    token_ids: list[int] = []
    while len(token_ids) < MAX_TOKENS and residual.norm() > RESIDUAL_TOLERANCE:
        token_ids.append(int((atoms @ residual).argmax()))
        basis = atoms[token_ids].T
        residual = vector - basis @ (torch.linalg.pinv(basis) @ vector)
    return token_ids


def measure_recovery(extractor: Extractor, support_path: Path) -> dict[str, object]:
    """Count the names of the support's examples that the fitted `extractor` reveals, and list the words between."""
    model, documents = extractor.model, list(read_documents(support_path))
    tokenizer, tensors, lexicon = (
        model.processor.tokenizer,
        dict(model.task_tensors.named_buffers()),
        model.lexicon.vectors,
    )
    names = {get_entity_name(d, r[role]) for d in documents for r in d["relations"] for role in ("head", "tail")}
    atoms = {width: normalize(lexicon[:, :width].float()) for width in {tensors[v].shape[1] for v in LEXICAL_VIEWS}}
    results: dict[str, object] = {"names": len(names)}
    for source, suffix in (("examples", ""), ("label means", "_mean")):
        vectors = [vector for view in LEXICAL_VIEWS for vector in tensors[view + suffix]]
        token_sets = [set(recover_token_ids(vector, atoms[len(vector)])) for vector in vectors]
        recovered = [
            name for name in names if any(set(tokenizer.encode(name)[1:-1]) <= token_ids for token_ids in token_sets)
        ]
        between_ids = [recover_token_ids(vector, atoms[len(vector)]) for vector in tensors[f"between{suffix}"][:5]]
        results[source] = {"recovered names": len(recovered), "between": [tokenizer.decode(ids) for ids in between_ids]}
    return results


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("support", type=Path, help="annotated documents to fit the model to")
    parser.add_argument("--model", default="fast", help="a matcher model (default: %(default)s)")
    parser.add_argument("--without-names", action="store_true", help="fit with `store_name_vectors=False`")
    args = parser.parse_args()
    model = load_model(args.model, store_name_vectors=False) if args.without_names else load_model(args.model)
    print(json.dumps(measure_recovery(Extractor(model).fit(args.support), args.support)))
