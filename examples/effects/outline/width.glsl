float getWidth() { return max(parameters.width * getPixelScale(), 1.0); }
int getSearchRadius() { return int(ceil(getWidth())) + 1; }
