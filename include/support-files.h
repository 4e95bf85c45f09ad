/* Part of support.c: fopen works on files in the team's own memory, which last for one game. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

struct file {
  struct file *next;
  char *path, *bytes;
  size_t size, capacity;
};

struct handle {
  struct file *file;
  size_t position;
  int appends;
};

static ssize_t read_file(void *cookie, char *into, size_t count) {
  struct handle *handle = cookie;
  if (handle->position >= handle->file->size) return 0;
  size_t left = handle->file->size - handle->position;
  if (count > left) count = left;
  memcpy(into, handle->file->bytes + handle->position, count);
  handle->position += count;
  return count;
}

static ssize_t write_file(void *cookie, const char *from, size_t count) {
  struct handle *handle = cookie;
  struct file *file = handle->file;
  if (count == 0) return 0;
  if (handle->appends) handle->position = file->size;
  size_t end = handle->position + count;
  if (end > file->capacity) file->bytes = realloc(file->bytes, file->capacity = end + end / 2);
  if (handle->position > file->size) memset(file->bytes + file->size, 0, handle->position - file->size);
  memcpy(file->bytes + handle->position, from, count);
  handle->position = end;
  if (end > file->size) file->size = end;
  return count;
}

static int seek_file(void *cookie, off_t *offset, int whence) {
  struct handle *handle = cookie;
  *offset += whence == SEEK_SET ? 0 : whence == SEEK_CUR ? handle->position : handle->file->size;
  if (*offset < 0 || *offset > INT32_MAX) return -1;
  handle->position = *offset;
  return 0;
}

static int close_file(void *cookie) {
  free(cookie);
  return 0;
}

REPLACEABLE FILE *fopen(const char *path, const char *mode) {
  static struct file *files;
  struct file *file = files;
  while (file && strcmp(file->path, path) != 0) file = file->next;
  if (!file && *mode == 'r') {
    errno = ENOENT;
    return NULL;
  }
  if (!file) {
    file = malloc(sizeof *file);
    *file = (struct file){.next = files, .path = strdup(path)};
    files = file;
  }
  if (*mode == 'w') file->size = 0;
  struct handle *handle = malloc(sizeof *handle);
  *handle = (struct handle){.file = file, .appends = *mode == 'a'};
  return fopencookie(handle, mode, (cookie_io_functions_t){read_file, write_file, seek_file, close_file});
}

/* The libraries of 1995 let a team close a file that had failed to open. */
int __real_fclose(FILE *stream);
int __wrap_fclose(FILE *stream) { return stream ? __real_fclose(stream) : EOF; }
