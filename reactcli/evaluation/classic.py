"""The classic tutorial pipeline, on the same models as ours, for `eval --baseline`.

PyPDFium2Loader, 300/30 chunks, Chroma with MMR, and LangChain's stock JSON ReAct agent.
"""

import time
import uuid
import warnings
from typing import Any

import chromadb
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.embeddings import Embeddings
from langchain_core.outputs import LLMResult
from langchain_core.prompts import ChatPromptTemplate
from langchain_core.tools import create_retriever_tool, render_text_description
from langchain_text_splitters import RecursiveCharacterTextSplitter

from reactcli.api.library import Library
from reactcli.evaluation.measures import Record
from reactcli.evaluation.questions import Question
from reactcli.library.documents import Document
from reactcli.library.index import BATCH, chroma_settings
from reactcli.models.chat import ChatModel, untraced
from reactcli.models.embedders import Embedder
from reactcli.models.endpoints import redact
from reactcli.templates import Prompts

with warnings.catch_warnings(record=True):  # both packages announce their own retirement
    from langchain_classic.agents import AgentExecutor
    from langchain_classic.agents.format_scratchpad import format_log_to_str
    from langchain_classic.agents.output_parsers import ReActJsonSingleInputOutputParser
    from langchain_community.document_loaders import PyPDFium2Loader
    from langchain_community.vectorstores import Chroma

AGENT_RESULTS = 2
SCORED_RESULTS = 5


class SameEmbedder(Embeddings):
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        vectors: list[list[float]] = []
        while len(vectors) < len(texts):
            vectors += self._embedder.embed(texts[len(vectors) :]).tolist()
        return vectors

    def embed_query(self, text: str) -> list[float]:
        return self.embed_documents([text])[0]


class _Meter(BaseCallbackHandler):
    def __init__(self, record: Record) -> None:
        self._record = record

    def on_llm_end(self, response: LLMResult, **_: Any) -> None:
        message = getattr(response.generations[0][0], "message", None)
        self._record.model_calls += 1
        self._record.tokens += (getattr(message, "usage_metadata", None) or {}).get(
            "total_tokens", 0
        )


class Classic:
    def __init__(self, library: Library, model: ChatModel | None) -> None:
        self._settings, self._model = library.settings, model
        self._loaded: set[str] = set()
        with warnings.catch_warnings(record=True):
            self._store = Chroma(
                f"classic-{uuid.uuid4().hex}",
                SameEmbedder(library.store.embedder()),
                client=chromadb.EphemeralClient(chroma_settings()),
            )

    def record(self, question: Question, target: Document | None, scope: list[Document]) -> Record:
        for document in scope:
            self._load(document)
        where = {"filter": {"source": scope[0].path}} if len(self._loaded) > len(scope) else {}

        def retriever(k: int) -> Any:
            return self._store.as_retriever(search_type="mmr", search_kwargs={"k": k, **where})

        started = time.monotonic()
        with untraced():
            found = [
                chunk.metadata for chunk in retriever(SCORED_RESULTS).invoke(question.question)
            ]
            pages = [
                m["page"] + 1 if not target or m["source"] == target.path else 0 for m in found
            ]
            record = Record(question, pages)
            if self._model:
                started = time.monotonic()
                self._answer(self._model, retriever(AGENT_RESULTS), record)
        record.seconds = round(time.monotonic() - started, 3)
        return record

    def _load(self, document: Document) -> None:
        if document.path not in self._loaded:
            with warnings.catch_warnings(record=True):
                pages = PyPDFium2Loader(document.path).load()
            splitter = RecursiveCharacterTextSplitter(chunk_size=300, chunk_overlap=30)
            chunks = splitter.split_documents(pages)
            for start in range(0, len(chunks), BATCH):
                self._store.add_documents(chunks[start : start + BATCH])
            self._loaded.add(document.path)

    def _answer(self, model: ChatModel, retriever: Any, record: Record) -> None:
        prompts = Prompts()
        tool = create_retriever_tool(retriever, "doc_search", prompts("classic.tool"))
        prompt = ChatPromptTemplate([("system", "{system}"), ("human", "{input}\n\n{scratchpad}")])
        system = prompts("classic.system", tools=render_text_description([tool]))
        options: dict[str, Any] = {"stop": ["\nObservation"], "temperature": model.temperature}
        if model.in_process:
            options["max_completion_tokens"] = 256

        def fill(state: dict[str, Any]) -> dict[str, str]:
            scratchpad = format_log_to_str(state["intermediate_steps"])
            return {"system": system, "input": state["input"], "scratchpad": scratchpad}

        agent: Any = (
            fill | prompt | model.client.bind(**options) | ReActJsonSingleInputOutputParser()
        )
        executor = AgentExecutor(
            agent=agent,
            tools=[tool],
            max_iterations=self._settings.max_steps,
            handle_parsing_errors=True,
            return_intermediate_steps=True,
        )
        try:
            result = executor.invoke(
                {"input": record.question.question}, {"callbacks": [_Meter(record)]}
            )
        except Exception as error:
            record.status, record.answer = "failed", redact(str(error))[:300]
            return
        record.answer, record.steps = result["output"], len(result["intermediate_steps"])
        declined = record.answer and record.answer.upper().startswith("NOT FOUND")
        stopped = record.steps >= self._settings.max_steps
        record.status = "step_limit" if stopped else "not_found" if declined else "answered"
