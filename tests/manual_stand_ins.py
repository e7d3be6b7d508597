"""What the manual's recipes use of libraries that the project does not depend on.

The real ones are used where they are installed, as by `uv run --with pandas pytest tests/test_manual.py`.
"""

import re
import zlib
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np


@dataclass(kw_only=True)
class Document:
    id: str
    page_content: str
    metadata: dict


class BaseLoader:
    def load(self):
        return list(self.lazy_load())


@dataclass(kw_only=True)
class TextNode:
    id_: str
    text: str
    metadata: dict


def data_frame(rows, columns):
    return [dict(zip(columns, row, strict=True)) for row in rows]


@dataclass
class HashingVectorizer:
    n_features: int

    def transform(self, texts):
        counts = np.zeros((len(texts), self.n_features))
        for row, text in zip(counts, texts, strict=True):
            np.add.at(
                row, [zlib.crc32(word.encode()) % self.n_features for word in re.findall(r"\w\w+", text.lower())], 1
            )
        return SimpleNamespace(toarray=lambda: counts / np.linalg.norm(counts, axis=1, keepdims=True))


class Collection:
    def upsert(self, ids, documents, embeddings, metadatas):
        assert len(set(ids)) == len(documents) == len(embeddings) == len(metadatas)
        self.embeddings, self.metadatas = embeddings, metadatas

    def query(self, query_embeddings, n_results):
        nearest = np.argsort(-query_embeddings @ self.embeddings.T)[:, :n_results]
        return {"metadatas": [[self.metadatas[at] for at in row] for row in nearest]}


def client(path, settings):
    return SimpleNamespace(get_or_create_collection=lambda name, embedding_function: Collection())


MODULES = {
    "langchain_core.documents": SimpleNamespace(Document=Document),
    "langchain_core.document_loaders": SimpleNamespace(BaseLoader=BaseLoader),
    "llama_index.core.schema": SimpleNamespace(TextNode=TextNode),
    "pandas": SimpleNamespace(DataFrame=data_frame),
    "chromadb": SimpleNamespace(PersistentClient=client, Settings=dict),
    "sklearn.feature_extraction.text": SimpleNamespace(HashingVectorizer=HashingVectorizer),
}
