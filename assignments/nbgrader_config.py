"""Settings for nbgrader, which reads this file when it is run in this folder."""

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "latinlab"

# Seconds for each cell. nbgrader's own 30 are too few for the first use of a corpus on a slow machine.
c.Execute.timeout = 120
