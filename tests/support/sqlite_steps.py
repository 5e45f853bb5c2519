"""Measuring work without a clock, by the steps that SQLite takes."""


def counting_steps(work):
    """Make a function of a transaction give how many steps it took, in place of its result."""

    def counted(transaction, *arguments):
        steps = []
        driver = transaction.connection.connection.driver_connection
        driver.set_progress_handler(lambda: steps.append(1), 1)
        try:
            work(transaction, *arguments)
        finally:
            driver.set_progress_handler(None, 1)
        return len(steps)

    return counted
