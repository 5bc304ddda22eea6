"""`python -m tests.released` records what is missing here. What was released is never redone."""

import asyncio

from tests.released import record_conversation, record_data
from tests.released.layouts import FORMAT_1

if __name__ == "__main__":
    if not (FORMAT_1 / "answers.jsonl").exists():
        FORMAT_1.mkdir(exist_ok=True)
        asyncio.run(record_data.record(FORMAT_1))
        print(f"Recorded {FORMAT_1}")
    if not (conversation := FORMAT_1.with_name("protocol_1.jsonl")).exists():
        asyncio.run(record_conversation.record(conversation))
        print(f"Recorded {conversation}")
