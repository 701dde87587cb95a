title:
  en: What the theorem promises
  hu: Mit ígér a tétel?
  ru: Что обещает теорема
prompt:
  en: The universal approximation theorem is often quoted for more than it says.
  hu: Az univerzális approximációs tételnek gyakran többet tulajdonítanak, mint amit kimond.
  ru: Теореме об универсальной аппроксимации часто приписывают больше, чем она утверждает.

parts:
  - name: uat_claims
    type: choice
    multiple: true
    points: 2
    prompt:
      en: |
        Which statements about the theorem are true? Give the letters of all that apply, as a list.
        A wrong letter cancels a right one.
      hu: |
        Mely állítások igazak a tételről? Add meg az összes igaz állítás betűjelét egy listában.
        Minden rossz betű kiolt egy jót.
      ru: |
        Какие утверждения о теореме верны? Перечислите в списке буквы всех верных утверждений.
        Каждая неверная буква отменяет одну верную.
    options:
      A:
        en: One hidden layer with enough S-shaped units can approximate any continuous function
          on a compact set to any accuracy.
        hu: Egyetlen rejtett réteg elég sok S alakú neuronnal bármely folytonos függvényt
          tetszőleges pontossággal közelíteni tud egy kompakt halmazon.
        ru: Один скрытый слой с достаточным числом S-образных нейронов может приблизить любую
          непрерывную функцию на компакте с любой точностью.
      B:
        en: It guarantees that gradient descent finds weights that reach the chosen accuracy.
        hu: Garantálja, hogy a gradiensmódszer megtalálja a kívánt pontosságot adó súlyokat.
        ru: Она гарантирует, что градиентный спуск найдёт веса, дающие нужную точность.
      C:
        en: It says that suitable weights exist, without saying how training could find them.
        hu: Kimondja, hogy léteznek megfelelő súlyok, de azt nem, hogyan találhatná meg őket a tanítás.
        ru: Она утверждает, что подходящие веса существуют, но не говорит, как найти их обучением.
      D:
        en: It guarantees that a small number of hidden units is always enough.
        hu: Garantálja, hogy mindig elég kevés rejtett neuron is.
        ru: Она гарантирует, что всегда хватит небольшого числа скрытых нейронов.
      E:
        en: It guarantees that a network that fits the training data also does well on new data.
        hu: Garantálja, hogy a tanítóadatokra jól illeszkedő háló új adatokon is jól teljesít.
        ru: Она гарантирует, что сеть, точная на обучающих данных, будет точна и на новых.
      F:
        en: It still holds if the hidden units have a linear activation.
        hu: Akkor is érvényes, ha a rejtett neuronok aktivációja lineáris.
        ru: Она остаётся верной, если активация скрытых нейронов линейна.
