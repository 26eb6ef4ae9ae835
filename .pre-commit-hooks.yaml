- id: riad-validate
  name: riad validate
  description: Finds faults in Riad games, modules and scenarios.
  language: python
  entry: riad validate
  # A change to one file can break another, so the hook checks a whole folder. `args` names it.
  args: [.]
  pass_filenames: false
  files: \.(ya?ml|csv|tsv)$
