"""The application as the Developer Portal holds it, which simcord can neither vary nor edit."""

_LINK = {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}
_GUILD_INSTALL, _USER_INSTALL = "0", "1"


class Portal:
    """It starts as a new application does."""

    def __init__(self, world):
        self.fields = {"flags": 0, "integration_types_config": {_GUILD_INSTALL: _LINK, _USER_INSTALL: _LINK}}
        self._world = world
        self.edits, self.refuses = [], False
        self._others, world.answer = world.answer, self._answer

    def _answer(self, method, path, query, body, uploads):
        if not path.endswith("/applications/@me"):
            return self._others(method, path, query, body, uploads)
        if method == "PATCH":
            if self.refuses:
                return 400, {"code": 50035, "message": "Invalid Form Body"}
            self.edits.append(body)
            self.fields |= body
            self._world.application_flags.value = self.fields["flags"]
        _, usual = self._others("GET", "/oauth2/applications/@me", {}, None, [])
        return 200, usual | self.fields
