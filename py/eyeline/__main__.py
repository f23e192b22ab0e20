from eyeline.cli import main

main(prog_name="eyeline")
