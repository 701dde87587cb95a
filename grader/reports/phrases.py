"""The headings and labels of students' pages, in each language that they come in."""

_LANGUAGES = ("hu", "ru")
_PHRASES = {
    "Correct": ("Helyes", "Верно"),
    "Partly right": ("Részben helyes", "Частично верно"),
    "Wrong": ("Hibás", "Неверно"),
    "Not answered": ("Nincs válasz", "Нет ответа"),
    "Could not be read": ("Nem olvasható", "Не удалось прочитать"),
    "Error in the code": ("Hiba a kódban", "Ошибка в коде"),
    "Out of time": ("Lejárt az idő", "Время истекло"),
    "Over a limit": ("Korlát túllépve", "Превышен лимит"),
    "Waiting for staff": ("Oktatóra vár", "Ждёт проверки"),
    "Your answer": ("A válaszod", "Ваш ответ"),
    "Input": ("Bemenet", "Вход"),
    "Expected": ("Várt", "Ожидалось"),
    "Got": ("Kapott", "Получено"),
    "Score": ("Pontszám", "Балл"),
    "late penalty": ("késési levonás", "штраф за опоздание"),
    "The exercise": ("A feladat", "Условие"),
    "This total is not final.": ("Ez a pontszám még nem végleges.", "Это не окончательный балл."),
    "Staff still have to look at some of the work.": (
        "A munka egy részét még átnézik az oktatók.",
        "Часть работы ещё проверит преподаватель.",
    ),
    "While reading and running your files": (
        "A fájljaid beolvasása és futtatása közben",
        "При чтении и запуске ваших файлов",
    ),
}


def say(phrase: str, language: str) -> str:
    """Return the phrase in the language, or else in English."""
    if language in _LANGUAGES and phrase in _PHRASES:
        return _PHRASES[phrase][_LANGUAGES.index(language)]
    return phrase
