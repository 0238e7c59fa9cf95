"""For `accelerate launch -m modeling_rapl.cli extract ...`."""

from .main import main

main()
