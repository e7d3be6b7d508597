"""What lies over a sheet's cells: shapes, pictures and charts."""
