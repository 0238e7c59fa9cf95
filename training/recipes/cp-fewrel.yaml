# Pre-training for FewRel: rapl train cp-fewrel && rapl train fewrel encoder=runs/cp-fewrel/best/encoder
extends: cp
encoder: sentence-transformers/all-MiniLM-L12-v2
data:
  exclude: [
    # FewRel's validation relations, by their ids and by Wiki80's names,
    P25, P26, P40, P59, P155, P177, P206, P361, P364, P410, P412, P413, P463, P641, P921, P2094,
    mother, spouse, child, constellation, follows, crosses, located in or next to body of water, part of,
    original language of film or TV show, military rank, voice type, position played on team / speciality, member of,
    sport, main subject, competition class,
    # and the other relations of FewRel 2.0's NYT set, on which settings are compared.
    P1056, P344, P272, P749, P509, P414, P54, P161, P50, P108, P166, P162, P172, P452, P171, P1441, P186,
  ]
  couples_per_batch: 32
  frozen_layers: 4
steps: 350
learning_rate: 2e-4
