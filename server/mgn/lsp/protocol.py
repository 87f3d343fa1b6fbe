"""pygls's protocol, changed so that every request gets an answer and none holds up a keystroke.

One thread reads messages and one handles them. Long work is a `Job`, which runs in slices while no
message waits. The private pygls names used here are why its version is pinned.
"""

import json
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterable
from functools import partial
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, BinaryIO, NamedTuple, cast

from cattrs import Converter
from lsprotocol import types
from pygls import io_
from pygls.exceptions import JsonRpcException
from pygls.protocol import JsonRPCRequestMessage, LanguageServerProtocol

if TYPE_CHECKING:
    from pygls.lsp.server import LanguageServer

Job = Generator[None, None, Any]
"""Yields wherever it may be paused, and returns its result."""

_SLICE_SECONDS = 0.001
to_json = json.JSONEncoder(check_circular=False, separators=(",", ":")).encode


class RawJson(NamedTuple):
    """JSON that is already serialised, piece by piece."""

    text: str


def json_array(items: Iterable[object]) -> Job:
    """Serialises as it goes, so that a long answer never takes one long step. None is only a pause."""
    pieces: list[str] = []
    for item in items:
        if item is not None:
            pieces.append(item.text if type(item) is RawJson else to_json(item))
        yield
    return RawJson(f"[{','.join(pieces)}]")


class ContentModified(JsonRpcException):
    CODE = types.LSPErrorCodes.ContentModified
    MESSAGE = "The document has changed"


class Protocol(LanguageServerProtocol):
    def __init__(self, server: "LanguageServer", converter: Converter) -> None:
        super().__init__(server, converter)
        self._inbox: SimpleQueue[Callable[[], object] | None] = SimpleQueue()
        self._jobs: dict[object, Job] = {}
        """By request id; a job that answers no request is its own key."""
        # pygls's own copy of a document splits lines wrongly and costs the whole file on each edit.
        for method in (
            types.TEXT_DOCUMENT_DID_OPEN,
            types.TEXT_DOCUMENT_DID_CHANGE,
            types.TEXT_DOCUMENT_DID_CLOSE,
        ):
            del self.fm.builtin_features[method]

    def serve(self, stdin: BinaryIO, stdout: BinaryIO) -> None:
        """Returns when the input ends; `exit` raises SystemExit."""
        self.set_writer(io_.StdoutWriter(stdout))
        sys.setswitchinterval(_SLICE_SECONDS)
        threading.Thread(target=self._read, args=(stdin,), daemon=True).start()
        while True:
            while self._jobs and self._inbox.empty():
                key = next(iter(self._jobs))
                self._run_slice(key, self._jobs.pop(key))
            task = self._inbox.get()
            if task is None:
                return
            task()

    def _read(self, stdin: BinaryIO) -> None:
        try:
            io_.run(threading.Event(), stdin, self)
        finally:
            self._inbox.put(None)

    def call_soon(self, task: Callable[[], object]) -> None:
        """Runs a task between two messages. Any thread may call this."""
        self._inbox.put(task)

    def start_job(self, job: Job) -> None:
        self._jobs[job] = job

    def _run_slice(self, key: object, job: Job) -> None:
        deadline = time.perf_counter() + _SLICE_SECONDS
        result = error = None
        try:
            while time.perf_counter() < deadline:
                next(job)
        except StopIteration as finished:
            result = finished.value
        except JsonRpcException as refusal:
            error = refusal.to_response_error()
        except Exception as failure:
            error = types.ResponseError(types.ErrorCodes.InternalError, repr(failure))
            print(error.message, file=sys.stderr)
        else:
            self._jobs[key] = job  # To the back, so that jobs take turns.
            return
        if key is not job:
            self._send_response(cast(int | str, key), result, error)

    def structure_message(self, data: dict[str, Any]) -> Any:
        if "jsonrpc" not in data:
            return data
        is_request = "id" in data and "method" in data
        try:
            if is_request and data["method"] in self.fm.features and data["method"].startswith("mgn/"):
                self._converter.structure(data["params"], types.TextDocumentPositionParams)
                return JsonRPCRequestMessage(data["id"], data["method"], data["jsonrpc"], data["params"])
            return super().structure_message(data)
        except Exception:
            if is_request:
                self.call_soon(
                    partial(self._refuse, data["id"], types.ErrorCodes.InvalidParams, "Invalid params")
                )
            return None

    def handle_message(self, message: Any) -> None:
        """Called on the reading thread."""
        if hasattr(message, "jsonrpc"):
            self._inbox.put(partial(self._handle, message))

    def _handle(self, message: Any) -> None:
        method, is_request = getattr(message, "method", None), hasattr(message, "id")
        if method is None:
            super().handle_message(message)
        elif not is_request:
            if method == types.EXIT or not (self._shutdown or self._workspace is None):
                self._handle_notification(method, message.params)
        elif self._shutdown:
            self._refuse(message.id, types.ErrorCodes.InvalidRequest, "The server has shut down")
        elif self._workspace is None and method != types.INITIALIZE:
            self._refuse(message.id, types.ErrorCodes.ServerNotInitialized, "`initialize` comes first")
        else:
            while method == types.SHUTDOWN and self._jobs:
                self._handle_cancel_notification(cast(int | str, next(iter(self._jobs))))
            self._handle_request(message.id, method, message.params)

    def _refuse(self, request_id: int | str, code: int, message: str) -> None:
        self._send_response(request_id, None, types.ResponseError(code, message))

    def _handle_cancel_notification(self, msg_id: int | str) -> None:
        job = self._jobs.pop(msg_id, None)
        if job is not None and cast(object, msg_id) is not job:
            self._refuse(msg_id, types.LSPErrorCodes.RequestCancelled, "Cancelled")

    def _send_response(
        self, msg_id: int | str, result: Any = None, error: types.ResponseError | None = None
    ) -> None:
        """Results are plain data, which spares converting them twice."""
        if isinstance(result, Generator):
            self._run_slice(msg_id, result)  # Most end within their first slice.
        elif isinstance(result, RawJson):
            self._write(f'"id":{to_json(msg_id)},"result":{result.text}')
        else:
            self._send_data(
                {"jsonrpc": "2.0", "id": msg_id, **({"error": error} if error else {"result": result})}
            )

    def publish(self, method: str, params: dict[str, Any] | RawJson) -> None:
        self._write(
            f'"method":"{method}","params":{params.text if isinstance(params, RawJson) else to_json(params)}'
        )

    def _write(self, members: str) -> None:
        assert self.writer is not None
        body = f'{{"jsonrpc":"2.0",{members}}}'.encode()
        self.writer.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
