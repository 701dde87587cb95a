title:
  en: Multilayer perceptrons and universal approximation
  hu: Többrétegű perceptronok és univerzális approximáció
  ru: Многослойные перцептроны и универсальная аппроксимация
language: en

assignments:
  homework:
    title: {en: Homework, hu: Házi feladat, ru: Домашнее задание}
    exercises: [F1, F2, F3, F4, F5, bump, min_M, collapse, mc]
    variants: false
  exam:
    title: {en: Exam, hu: Vizsga, ru: Экзамен}
    exercises: [F2, bump, min_M, quiz, explain]
  lab:
    title: {en: Lab, hu: Laborgyakorlat, ru: Лабораторная работа}
    exercises: [xor, stack, sigmoid, sine, saw]
    practice: true
