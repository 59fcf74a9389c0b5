"""Who is in the class and what each handed in. Nothing here runs their code or writes a file."""
