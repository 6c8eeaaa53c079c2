extends: overlay_cycle_b.ksy
