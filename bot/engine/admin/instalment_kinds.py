"""Every kind of instalment, so that a job which was cut short can be finished."""

from bot.engine.admin import corrections
from bot.engine.moving_in import imports, remembering

INSTALMENT_KINDS = (
    imports.SET_PURSES,
    imports.HAND_OVER,
    remembering.REMEMBER,
    remembering.RESPELL,
    remembering.SPELL_AS_BEFORE,
    corrections.POST,
    corrections.CLOSE,
    corrections.NOTE_RETURNS,
    corrections.SET_ASIDE,
)
