chest feeder:
  buggy: ../../examples/chest_feeder/buggy
  fixed: ../../examples/chest_feeder/fixed
  bug: ^(owner-taken-in-use|item-ledger|lost-update|unsaved-change) .*chest
tip jar:
  buggy: ../../examples/tip_jar/buggy
  fixed: ../../examples/tip_jar/fixed
  bug: ^(item-ledger|lost-update)
