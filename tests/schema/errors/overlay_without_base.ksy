extends: nowhere.ksy
