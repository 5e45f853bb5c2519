import json

from aiohttp import web


def answer(data, status=200, **headers):
    # discord.py reads JSON only when the type is exactly this, with no charset.
    headers["Content-Type"] = "application/json"
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def refusal(status, code, message):
    return answer({"message": message, "code": code}, status)
