"""The small language between the checker and a back end. It says nothing of YAML, hooks or Python."""
