"""Every kind of instalment, so that a job which was cut short can be finished."""

from bot.engine.admin import corrections, imports

INSTALMENT_KINDS = (imports.SET_PURSES, imports.HAND_OVER, corrections.POST, corrections.CLOSE)
