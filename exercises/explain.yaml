title:
  en: In your own words
  hu: Saját szavaiddal
  ru: Своими словами
prompt:
  en: Answer in full sentences, as text. A member of staff marks these answers.
  hu: Egész mondatokban, szövegként válaszolj. Ezeket a válaszokat oktató értékeli.
  ru: Отвечайте текстом, полными предложениями. Эти ответы проверяет преподаватель.

parts:
  - name: uat_essay
    type: written
    points: 6
    prompt:
      en: |
        State the universal approximation theorem, with its conditions. What kind of result is it,
        and what does it not promise? Why are deep networks used all the same? Write 150 to 250 words.
      hu: |
        Mondd ki az univerzális approximációs tételt a feltételeivel együtt. Milyen jellegű eredmény
        ez, és mit nem ígér? Miért használunk mégis mély hálókat? 150–250 szót írj.
      ru: |
        Сформулируйте теорему об универсальной аппроксимации вместе с её условиями. Какого рода это
        результат и чего он не обещает? Почему всё же используют глубокие сети? Объём — 150–250 слов.
    rubric:
      network:
        points: 1
        text:
          en: One hidden layer of S-shaped units, and a linear output.
          hu: Egy rejtett réteg S alakú neuronokkal, és lineáris kimenet.
          ru: Один скрытый слой S-образных нейронов и линейный выход.
      claim:
        points: 1
        text:
          en: Any continuous function on a compact set, to any accuracy.
          hu: Bármely folytonos függvény kompakt halmazon, tetszőleges pontossággal.
          ru: Любая непрерывная функция на компакте, с любой точностью.
      existence:
        points: 1
        text:
          en: It is an existence result only.
          hu: Csupán létezést állít.
          ru: Это лишь теорема существования.
      training:
        points: 0.5
        text:
          en: No promise that training finds the weights.
          hu: Nem ígéri, hogy a tanítás megtalálja a súlyokat.
          ru: Не обещано, что обучение найдёт веса.
      width:
        points: 1
        text:
          en: No promise of a modest width; at worst it is exponential in the number of inputs.
          hu: Nem ígér mérsékelt szélességet; az rossz esetben exponenciális a bemenetek számában.
          ru: Не обещана умеренная ширина; в худшем случае она экспоненциальна по числу входов.
      generalisation:
        points: 0.5
        text:
          en: No promise of generalisation.
          hu: Nem ígér általánosítást.
          ru: Не обещана обобщающая способность.
      depth:
        points: 1
        text:
          en: Depth reuses features, so many functions need far fewer units.
          hu: A mély háló újrahasznosítja a jellemzőket, így sok függvényhez jóval kevesebb neuron elég.
          ru: Глубокая сеть переиспользует признаки, и для многих функций нейронов нужно намного меньше.
  - name: f1_explanation
    type: written
    points: 2
    prompt:
      en: Why can no network without activations solve XOR? Write two or three sentences.
      hu: Miért nem oldhatja meg a XOR-t egyetlen aktiváció nélküli háló sem? Két-három mondatot írj.
      ru: Почему никакая сеть без активаций не решает XOR? Напишите два-три предложения.
    rubric:
      affine:
        points: 1
        text:
          en: Stacked affine layers are one affine map.
          hu: Az egymás utáni affin rétegek egyetlen affin leképezést adnak.
          ru: Цепочка аффинных слоёв — одно аффинное отображение.
      separable:
        points: 1
        text:
          en: Its decision boundary is a line, and no line separates the classes of XOR.
          hu: Ennek döntési határa egyenes, a XOR osztályait pedig nem választja el egyenes.
          ru: Его разделяющая граница — прямая, а классы XOR прямой не разделить.
  - name: f4_explanation
    type: written
    points: 2
    prompt:
      en: |
        A network applies a ReLU to its output logit, and is trained on XOR with binary cross-entropy
        on logits. Why does the loss stall above 0.3? Write two or three sentences.
      hu: |
        Egy háló a kimeneti logitjára is ReLU-t alkalmaz, és logitokból számolt bináris
        keresztentrópiával tanítjuk a XOR-ra. Miért akad el a veszteség 0,3 fölött? Két-három mondatot írj.
      ru: |
        Сеть применяет ReLU к выходному логиту и обучается на XOR с бинарной кросс-энтропией от
        логитов. Почему потери застревают выше 0,3? Напишите два-три предложения.
    rubric:
      floor:
        points: 1
        text:
          en: Logits cannot be negative, so $p \ge 0.5$ and each point of class 0 costs at least $\ln 2$.
          hu: A logit nem lehet negatív, így $p \ge 0.5$, és a 0-s osztály pontjain a veszteség legalább $\ln 2$.
          ru: Логиты неотрицательны, поэтому $p \ge 0.5$ и потери на точке класса 0 не меньше $\ln 2$.
      gradient:
        points: 1
        text:
          en: No gradient flows where the logit is clipped.
          hu: Ahol a logit levágódik, ott nem terjed vissza gradiens.
          ru: Там, где логит обрезан, градиент не проходит.
