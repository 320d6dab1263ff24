"""What hurts and kills in a fight: damage, attacks, saves, turning undead, and dying."""
