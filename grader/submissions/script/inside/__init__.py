"""The sandbox's side of running a stand-alone script."""
