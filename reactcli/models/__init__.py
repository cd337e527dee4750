"""Chat models, embedders and the reranker, remote and local."""
