"""A tool of your own. With a model that reads Korean:

reactcli ask "침수 조기경보 시스템 운영을 시작한 해의 안전위원회 개최 횟수를 점수로 바꾸면?" \\
    --pdf sample_docs/garam-safety-ko.pdf --tools examples/score.py --verbose
"""

from langchain_core.tools import tool


@tool
def calculate_score(count: float) -> str:
    """Turns a count into a score: ten points each."""
    return f"{count * 10:.12g}"
