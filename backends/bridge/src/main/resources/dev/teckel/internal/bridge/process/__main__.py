"""Starts the child: `python FOLDER PACKAGE THREADS`."""

import sys

import bridge

bridge.serve(sys.argv[1], int(sys.argv[2]))
