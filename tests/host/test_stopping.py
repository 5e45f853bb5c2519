import asyncio
import signal

from bot.host import stopping


def test_the_limit_is_armed_where_the_loop_takes_no_signals_as_on_windows(monkeypatch):
    limits, handlers = [], {}

    def not_here(*_):
        raise NotImplementedError

    async def interrupted():
        handlers[signal.SIGINT](signal.SIGINT, None)
        await asyncio.Event().wait()

    monkeypatch.setattr(asyncio.SelectorEventLoop, "add_signal_handler", not_here)
    monkeypatch.setattr(signal, "signal", handlers.__setitem__)
    monkeypatch.setattr(stopping, "_leave_in", limits.append)
    stopping.run_until_stopped(interrupted)
    assert limits == [stopping.STOP_SECONDS, stopping.STRAGGLER_SECONDS]
