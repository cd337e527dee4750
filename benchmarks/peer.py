"""One peer's ingest and first search, as its own docs set it up. Runs in the peers' environment.

    peer.py classic|llamaindex FOLDER STORE

The embedder is FastEmbed's all-MiniLM-L6-v2.
"""

import sys
from pathlib import Path

QUESTION = "What was the total revenue?"


def stock():
    from fastembed import TextEmbedding
    from fastembed.common.model_description import ModelSource, PoolingType

    name = "Xenova/all-MiniLM-L6-v2"  # unquantised, as FastEmbed's own are
    TextEmbedding.add_custom_model(name, PoolingType.MEAN, True, ModelSource(hf=name), 384)
    model = TextEmbedding(name)
    return lambda texts: [vector.tolist() for vector in model.embed(texts)]


def classic(folder, store, embed):
    from langchain_community.document_loaders import PyPDFium2Loader
    from langchain_community.vectorstores import Chroma
    from langchain_core.embeddings import Embeddings
    from langchain_text_splitters import RecursiveCharacterTextSplitter

    class Embedder(Embeddings):
        def embed_documents(self, texts):
            return embed(texts)

        def embed_query(self, text):
            return embed([text])[0]

    pages = [page for path in sorted(folder.glob("*.pdf")) for page in PyPDFium2Loader(path).load()]
    chunks = RecursiveCharacterTextSplitter(chunk_size=300, chunk_overlap=30).split_documents(pages)
    index = Chroma.from_documents(chunks, Embedder(), persist_directory=store)
    return index.as_retriever(search_type="mmr", search_kwargs={"k": 2}).invoke(QUESTION)


def llamaindex(folder, store, embed):
    import chromadb
    from llama_index.core import SimpleDirectoryReader, StorageContext, VectorStoreIndex
    from llama_index.core.embeddings import BaseEmbedding
    from llama_index.core.node_parser import SentenceSplitter
    from llama_index.vector_stores.chroma import ChromaVectorStore

    class Embedder(BaseEmbedding):
        def _get_text_embeddings(self, texts):
            return embed(texts)

        def _get_text_embedding(self, text):
            return embed([text])[0]

        _get_query_embedding = _aget_query_embedding = _get_text_embedding

    pages = SimpleDirectoryReader(folder).load_data()
    for page in pages:  # or its path would take up most of each chunk
        page.excluded_embed_metadata_keys = page.excluded_llm_metadata_keys = list(page.metadata)
    collection = chromadb.PersistentClient(store).create_collection("chunks")
    index = VectorStoreIndex.from_documents(
        pages,
        storage_context=StorageContext.from_defaults(vector_store=ChromaVectorStore(collection)),
        transformations=[SentenceSplitter(chunk_size=300, chunk_overlap=30, tokenizer=list)],
        embed_model=Embedder(embed_batch_size=256),
    )
    return index.as_retriever().retrieve(QUESTION)


if __name__ == "__main__":
    peer, folder, store = sys.argv[1:]
    assert {"classic": classic, "llamaindex": llamaindex}[peer](Path(folder), store, stock())
