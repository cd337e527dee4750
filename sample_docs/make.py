"""Make the two sample reports. Every name and figure in them is invented.

python sample_docs/make.py /path/to/NanumGothic.ttf
"""

import sys
from pathlib import Path

from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Spacer, Table

# A report is a list of pages, and a page is a heading followed by paragraphs and tables.
ENGLISH = [
    [
        "Marrow Bay Harbour Authority: Annual Report 2024",
        "The Authority runs the port of Marrow Bay, its three ferry routes and the fish market. "
        "It was founded in 1961 and employs 412 people. Ines Calloway has chaired its board since "
        "2019.",
        "In 2024 the port handled more cargo than in any earlier year. The board approved a second "
        "container berth, which is due to open in 2027.",
    ],
    [
        "Ferry services",
        "The Authority's first electric ferry, the Kittiwake, entered service in 2022 on the route "
        "to Skerry Island. She carries 240 passengers and recharges in 18 minutes.",
        "The night crossing to Port Ansel was withdrawn in 2023, because fewer than 30 people a "
        "week used it. Fares were last raised in 2021.",
    ],
    [
        "Traffic",
        "Cargo is given in thousands of tonnes. Cruise ships were first counted in 2022.",
        [
            ["Year", "Cargo", "Ferry passengers", "Cruise calls", "Ship calls"],
            ["2021", "3,120", "486,000", "", "1,904"],
            ["2022", "3,480", "540,000", "14", "2,011"],
            ["2023", "3,395", "594,000", "22", "1,987"],
            ["2024", "3,910", "648,000", "31", "2,140"],
        ],
    ],
    [
        "Statement of income",
        "(in thousands of dollars)",
        [
            ["", "2024", "2023", "2022"],
            ["Harbour dues", "28,450", "24,900", "25,310"],
            ["Ferry fares", "9,720", "8,910", "8,100"],
            ["Rents", "4,130", "3,990", "3,840"],
            ["Total revenue", "42,300", "37,800", "37,250"],
            ["Operating costs", "(35,955)", "(34,020)", "(31,290)"],
            ["Surplus", "6,345", "3,780", "5,960"],
        ],
    ],
    [
        "Safety and the environment",
        "There were 7 reportable accidents in 2024, down from 12 in 2023. The Authority holds a "
        "full oil spill exercise every October.",
        "The main channel was dredged to a depth of 14.5 metres. The dredged silt was used to "
        "restore 36 hectares of salt marsh at Heron Flats.",
    ],
]
KOREAN = [
    [
        "가람시 2024년 도시안전 보고서",
        "가람시는 인구 38만 명의 항구 도시이다. 이 보고서는 2021년부터 2024년까지의 안전 정책과 그 "
        "성과를 정리한다. 도시안전국장은 한서윤이다.",
    ],
    [
        "주요 사업",
        "가람시는 2022년에 침수 조기경보 시스템 운영을 시작하였다. 이 시스템은 하천 수위계 64대의 "
        "측정값을 5분마다 시민에게 알린다.",
        "야간 안심버스는 2023년에 운행을 시작하였으며, 노선은 모두 6개이다.",
    ],
    [
        "위원회와 훈련",
        "연도별 안전위원회 개최 횟수와 재난 대피 훈련 실적은 다음과 같다.",
        [
            ["연도", "안전위원회 개최 횟수", "대피 훈련 횟수", "훈련 참가자"],
            ["2021년", "4회", "9회", "5,200명"],
            ["2022년", "7회", "12회", "8,450명"],
            ["2023년", "9회", "15회", "11,300명"],
            ["2024년", "11회", "18회", "14,900명"],
        ],
    ],
    [
        "안전 예산",
        "(단위: 억 원)",
        [
            ["분야", "2023년", "2024년", "증감"],
            ["침수 예방", "310", "425", "115"],
            ["교통 안전", "280", "235", "△45"],
            ["소방과 구조", "610", "660", "50"],
            ["합계", "1,200", "1,320", "120"],
        ],
        "2030년까지 해안 방벽 건설에 모두 1조 2천억 원을 투자할 계획이다.",
    ],
]


def build(name, pages, font, bold):
    body = ParagraphStyle("body", fontName=font, fontSize=11, leading=16, spaceAfter=12)
    heading = ParagraphStyle("heading", fontName=bold, fontSize=18, leading=24, spaceAfter=14)
    style = [
        ("FONT", (0, 0), (-1, -1), font, 10),
        ("ALIGN", (1, 0), (-1, -1), "RIGHT"),
        ("LINEBELOW", (0, 0), (-1, 0), 0.7, "black"),
    ]
    story = []
    for title, *parts in pages:
        story.append(Paragraph(title, heading))
        for part in parts:
            if isinstance(part, str):
                story.append(Paragraph(part, body))
            else:
                story += [Table(part, 440 / len(part[0]), style=style), Spacer(0, 16)]
        story.append(PageBreak())

    def number(canvas, document):
        canvas.setFont("Helvetica", 9)
        canvas.drawCentredString(A4[0] / 2, 40, str(document.page))

    path = str(Path(__file__).with_name(name))
    report = SimpleDocTemplate(path, pagesize=A4, title=pages[0][0], invariant=True)
    report.build(story, onFirstPage=number, onLaterPages=number)


if __name__ == "__main__":
    registerFont(TTFont("Korean", sys.argv[1]))
    build("harbour-report.pdf", ENGLISH, "Helvetica", "Helvetica-Bold")
    build("garam-safety-ko.pdf", KOREAN, "Korean", "Korean")
