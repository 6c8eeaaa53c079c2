extends: overlay_cycle_a.ksy
