"""What all Office Open XML formats share (ECMA-376). Nothing here imports the reader of one format."""
