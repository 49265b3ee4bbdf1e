"""Drivers for cameras, the arm, the gripper and lamps."""
