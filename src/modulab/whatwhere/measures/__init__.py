"""What is measured of networks: learning time, modularity, landscapes and tuned speed."""
