import pytest
import torch
from synthetic import make_sentences
from tiny import FAMILIES, document

from modeling_rapl import Extractor


@pytest.mark.parametrize("family", FAMILIES)
def test_markers_identify_the_roles_after_truncation(make_model, family):
    model = make_model("rcl", family, max_length=24)
    source = document("the " * 200 + "[Lego] <e1> " + "is " * 200 + "[Billund]" + " and" * 200)
    (marked,) = model.insert_markers(model.processor([source | {"entities": source["entities"][::-1]}]))
    tokens = model.processor.tokenizer.convert_ids_to_tokens(marked.input_ids)
    assert len(tokens) == 24
    assert [token for token in tokens if token in ("<e1>", "</e1>", "<e2>", "</e2>")] == [
        "<e2>",
        "</e2>",
        "<e1>",
        "</e1>",
    ]
    assert [tokens[index] for index in marked.mention_spans[:, 0]] == ["<e1>", "<e2>"]


@pytest.mark.parametrize("augmentation", ["dropout", "cutoff", "mask", "dropout+cutoff", "dropout+mask", "none"])
def test_rcl_views_are_random_only_with_augmentation(make_model, augmentation):
    model = make_model("rcl", labels=["a"], augmentation=augmentation).train()
    documents = model.processor(make_sentences(4))
    losses = [model(documents, torch.zeros(4, dtype=torch.long)).contrastive_loss.item() for _ in range(2)]
    assert (losses[0] == losses[1]) == (augmentation == "none")


@pytest.mark.parametrize("projection", [True, False])
def test_rcl_embeddings_equal_the_marker_states_only_without_the_projection(make_model, projection, tmp_path):
    model, examples = make_model("rcl", projection=projection), make_sentences(4)
    model.save_pretrained(tmp_path)
    vectors = Extractor.load(tmp_path, device="cpu").model.embed(examples)
    torch.testing.assert_close(vectors, model.embed(examples))
    states = model.encode_markers(model.insert_markers(model.processor(examples))).tanh().flatten(1)
    assert torch.allclose(vectors, states, atol=1e-5) != projection


def test_a_sentence_is_excluded_from_its_own_prototype(make_model):
    model = make_model("sentence-prototypes")
    output = model(model.processor(make_sentences(4)), torch.tensor([0, 0, 0, 1]))
    first, second, third, fourth = output.embeddings
    torch.testing.assert_close(output.logits[0], torch.stack([first @ (second + third) / 2, first @ fourth]))
    assert output.logits[3, 1] == -torch.inf
    torch.testing.assert_close(output.loss, -output.logits[:3].log_softmax(1)[:, 0].mean())
