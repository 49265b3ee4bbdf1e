"""Kinematics, planning, safety checks and the pick state machine."""
