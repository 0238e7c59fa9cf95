# DL-MNAV with the budget of rapl-cpu. We have not run it in full.
# +SIE: model.support_instances=true. +SBN: also model.support_nota=true.
extends: rapl-cpu
architecture: rapl-mnav
