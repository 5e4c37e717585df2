def main():
    words = []
    for i in range(300000):
        words.append(f"w{i * 7919 % 10007}:" + str(i))
    text = " ".join(words)
    digits = ""
    for letter in text:
        if letter == "7" or letter == "9":
            digits += letter
    total = len(digits)
    for word in text.split(" "):
        if word.startswith("w1"):
            total += int(word.split(":")[1])
        total += len(word[1:].replace("00", "0"))
    return total


print(main())
