"""The answer key. Numbers are read from the problems' tables, so they follow an instructor's edits."""

import math
import sys
from typing import NamedTuple

from . import problem5, sections
from .report import Cell, Claim, Section, Table, Verdict
from .report.cells import written

VERBAL = {
    "확인 1-1, 복습 6": "게으른 학습은 자료를 저장만 해 두고, 계산은 질문이 왔을 때 하는 방식입니다.",
    "확인 1-3, 복습 8": "k 최근접 회귀의 유효 자유도는 무게 행렬의 대각합인 n/k입니다.",
    "확인 2-1": "표준화하지 않으면 눈금이 가장 큰 변수가 거리를 혼자 정해 버립니다.",
    "복습 10": "참 경계가 원점을 지나 방향이 곧 갈래이므로, 방향만 보는 코사인이 가장 정확합니다.",
    "확인 3-1": "나다라야-왓슨 회귀는 거리의 커널을 무게로 삼은 y의 가중 평균입니다.",
    "확인 4-1": "이웃이 하나면 답이 0 아니면 1뿐이어서 확률을 추정할 수 없습니다.",
    "확인 5-1": "양성이 드물면 무조건 음성이라 답해도 정확도가 높아, 놓친 양성이 가려집니다.",
    "복습 18": "경계에서 먼 점들이 있어야 투표에서 뚜렷한 과반이 나옵니다.",
}


class Reading(NamedTuple):
    """Where a question's answer stands. A * marks a row inferred from the text around the question."""

    question: str
    table: str
    row: Cell
    column: int


NUMERIC_LINE = sys._getframe().f_lineno + 1  # where a report sends the instructor
NUMERIC = (
    Reading("확인 1-2, 복습 7", "k_sweep", 1, 2),
    Reading("확인 1-2, 복습 7 *", "k_sweep", 10, 2),
    Reading("확인 2-2, 복습 9 *", "scaling", 1000, 1),
    Reading("확인 2-2, 복습 9 *", "scaling", 1000, 2),
    Reading("복습 10", "metrics", "코사인", 1),
    Reading("확인 2-3, 복습 11 *", "noise_features", 50, 1),
    Reading("확인 3-2, 복습 12 *", "bandwidth_sweep", 0.1, 2),
    Reading("확인 3-2, 복습 12 *", "bandwidth_sweep", 0.1, 3),
    Reading("확인 3-3, 복습 13 *", "boundary_bias", 0.5, 3),
    Reading("확인 4-2, 복습 14", "probabilities", 1, 2),
    Reading("확인 4-2, 복습 14", "probabilities", 50, 2),
    Reading("확인 4-3, 복습 15", "versus_logistic", "배타적 논리합", 1),
    Reading("확인 4-3, 복습 15", "versus_logistic", "배타적 논리합", 2),
    Reading("확인 5-2, 복습 16 *", "imbalance", 0.01, 2),
    Reading("확인 5-3, 복습 17 *", "data_reduction", 0.05, 2),
    Reading("확인 5-3, 복습 17 *", "data_reduction", 0.05, 3),
)


def build() -> Section:
    tables = {table.id: table for name in sections.PROBLEMS for table in sections.build(name).tables}
    return Section("확인 문제와 복습 문제의 답", [verbal_answers(tables), numeric_answers(tables)])


def verbal_answers(tables: dict[str, Table]) -> Table:
    table = Table("verbal_answers", "말로 답하는 문항", ("문항", "답"), list(VERBAL.items()), left=(0, 1))

    @table.claim
    def question_10_still_applies() -> Verdict:
        (score,) = tables["metrics"].columns(1)
        is_best = score["코사인"] == max(score.values())
        return is_best, "복습 10의 전제대로, metrics 표에서 코사인의 정확도가 가장 높습니다."

    return table


def numeric_answers(tables: dict[str, Table]) -> Table:
    rows, unanswered = [], []
    for question, name, label, column in NUMERIC:
        source = tables.get(name)
        if source and (row := next((row for row in source.rows if row[0] == label), None)):
            place = f"{source.header[0]}: {written(row[0])}"
            rows.append((question, row[column], name, place, source.header[column]))
        else:
            sentence = f"{question}: 답을 읽을 행({label})이 {name} 표에 없습니다."
            unanswered.append(Claim(question, "missing", sentence, __file__, NUMERIC_LINE))
    table = Table(
        "numeric_answers",
        "표에서 읽는 문항",
        ("문항", "답", "표", "행", "열"),
        rows,
        left=(0, 2, 3, 4),
        note="별표(*)는 교재 사본에 수가 빠져 있어, 어느 행을 묻는지 앞뒤 글로 미루어 정한 답입니다.",
        claims=list(dict.fromkeys(unanswered)),
    )

    @table.claim
    def question_5_2_in_counts() -> Verdict:
        share = next(reading.row for reading in NUMERIC if reading.table == "imbalance")
        recall, all_negative = (column[share] for column in tables["imbalance"].columns(2, 3))
        positives = round((1 - all_negative) * problem5.IMBALANCE.n_test)
        found = round(recall * positives)
        return math.isclose(found / positives, recall), (
            f"확인 5-2의 재현율은 시험 자료의 양성 {positives}개 가운데 {found}개를 찾은 값입니다."
        )

    return table
