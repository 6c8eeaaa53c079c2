# Each FOLDER/NAME.case is a test, for which the runner prints a line of its own.
"$BUILD/tests/writer/run-cases" tests/writer/*/*.case
