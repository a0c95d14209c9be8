@exit /b 128
