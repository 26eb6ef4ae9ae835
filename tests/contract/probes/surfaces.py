"""The probes that give facts, a line each, by the name of their file in a release."""

from probes import api, codes, commands, outputs, playing, table

SURFACES = {
    "python": api.facts,
    "flags": commands.flags,
    "outputs": outputs.facts,
    "codes": codes.facts,
    "table": table.facts,
    "scenarios": playing.scenario_facts,
}
