title:
  en: Multilayer perceptrons and universal approximation
  hu: Többrétegű perceptronok és univerzális approximáció
  ru: Многослойные перцептроны и универсальная аппроксимация
language: en

assignments:
  homework:
    title: {en: Homework, hu: Házi feladat, ru: Домашнее задание}
    exercises: [F2, F3, F4, bump, min_M, mc]
    variants: false
  exam:
    title: {en: Exam, hu: Vizsga, ru: Экзамен}
    exercises: [F2, bump, min_M]
