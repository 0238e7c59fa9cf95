# RAPL as published for the cross-domain task. It needs a GPU, and we have not run it.
extends: rapl-paper-in-domain
model: {top_k_percent: 10, base_nota: 20, nota_mix: 0.05}
