"""A stand-in for a coding agent's model. It is not a model: it makes the given tool calls in turn,
in whichever of three streaming formats it is asked in, and keeps what the host answers."""

import json

from tests.support import Response


def stream(events, named=True):
    def framed(event):
        return f"event: {event.get('type')}\n" * named + f"data: {json.dumps(event)}\n\n"

    body = "".join(map(framed, events)) + "data: [DONE]\n\n" * (not named)
    return Response(body, headers={"Content-Type": "text/event-stream"})


class HostModel:
    def __init__(self, server, *calls):
        self.calls, self.results, self.prompt = calls, [], ""
        self.url = server.origin
        server.route("/v1/chat/completions", self._chat)
        server.route("/v1/responses", self._responses)
        server.route("/v1/messages", self._messages)

    def _next(self, request, offered, results):
        """The host's name for the next tool, and its arguments; None once it is all done."""
        if not any("browser" in name for name in offered):
            return None
        self.prompt, self.results = request.body.decode(), [json.dumps(each) for each in results]
        if len(results) >= len(self.calls):
            return None
        tool, arguments = self.calls[len(results)]
        return next(name for name in offered if name.endswith(tool)), json.dumps(arguments)

    def _chat(self, request):
        offered = [tool["function"]["name"] for tool in request.json.get("tools", [])]
        results = [each["content"] for each in request.json["messages"] if each["role"] == "tool"]
        delta, finish = {"role": "assistant", "content": "Finished."}, "stop"
        if call := self._next(request, offered, results):
            function = {"name": call[0], "arguments": call[1]}
            made = {"index": 0, "id": f"c{len(results)}", "type": "function", "function": function}
            delta, finish = {"role": "assistant", "tool_calls": [made]}, "tool_calls"
        choices = [{"delta": delta}, {"delta": {}, "finish_reason": finish}]
        return stream([{"id": "r", "choices": [{"index": 0, **each}]} for each in choices], False)

    def _responses(self, request):
        offered = {
            tool.get("name", ""): group["name"] if "tools" in group else None
            for group in request.json.get("tools", [])
            for tool in group.get("tools", [group])
        }
        results = [each["output"] for each in request.json["input"] if "output" in each]
        text = [{"type": "output_text", "text": "Finished."}]
        item = {"type": "message", "role": "assistant", "content": text}
        if call := self._next(request, offered, results):
            item = {"type": "function_call", "call_id": f"c{len(results)}", "name": call[0]}
            item |= {"arguments": call[1], "namespace": offered[call[0]]}
        done = {"type": "response.output_item.done", "item": item}
        return stream([done, {"type": "response.completed", "response": {"id": "r"}}])

    def _messages(self, request):
        offered = [tool["name"] for tool in request.json.get("tools", [])]
        parts = [part for each in request.json["messages"] for part in each["content"]]
        results = [part["content"] for part in parts if "tool_use_id" in part]
        block, stop = {"type": "text", "text": ""}, "end_turn"
        delta = {"type": "text_delta", "text": "Finished."}
        if call := self._next(request, offered, results):
            block = {"type": "tool_use", "id": f"c{len(results)}", "name": call[0], "input": {}}
            delta, stop = {"type": "input_json_delta", "partial_json": call[1]}, "tool_use"
        usage = {"input_tokens": 1, "output_tokens": 1}
        message = {"id": f"m{len(results)}", "role": "assistant", "content": [], "usage": usage}
        return stream(
            [
                {"type": "message_start", "message": {**message, "model": "stand-in"}},
                {"type": "content_block_start", "index": 0, "content_block": block},
                {"type": "content_block_delta", "index": 0, "delta": delta},
                {"type": "content_block_stop", "index": 0},
                {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": usage},
                {"type": "message_stop"},
            ]
        )
