"""DrawingML and pictures: the text of shapes, charts, SmartArt, bitmaps and metafiles."""
