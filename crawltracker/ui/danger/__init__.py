"""How near trouble is: the calamity timer, encounter checks and light."""
